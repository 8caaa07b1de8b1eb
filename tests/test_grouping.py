import pytest

from spacy_zh_address.elements import Element
from spacy_zh_address.grouping import is_address, split_addresses

LABELS = {
    "prov": "浙江省 湖北省 四川 新疆 重庆",
    "city": "杭州市 宁波市 上海市 苏州市 襄阳市 襄樊市 北京",
    "district": "西湖区 余杭区 鄞州区 樊城区 石河子市",
    "road": "文三路 中山路",
    "roadno": "1号 2号",
    "poi": "阳光花园 幸福小区",
    "houseno": "3栋 4栋",
    "assist": "附近",
    "name": "张三 李四",
    "phone": "13800000001 13800000002",
    "other": "放前台",
}


def groups_of(text):
    """The text's groups, each as its words run together. Every word of LABELS in the text is an element."""
    elements = [
        Element(label, start, start + len(word), word, 1.0)
        for start in range(len(text))
        for label, words in LABELS.items()
        for word in words.split()
        if text.startswith(word, start)
    ]
    return split_addresses(text, elements)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "张三 13800000001",
        "浙江省 杭州市 西湖区 文三路1号，阳光花园 3栋",
        "浙江省杭州市西湖区浙江省杭州市西湖区文三路1号",
        "湖北省襄阳市樊城区 湖北省襄樊市樊城区中山路1号",
        "所在地区：浙江省杭州市西湖区\n姓名：张三\n电话：13800000001\n详细地址：杭州市文三路1号",
        "详细地址：文三路1号 所在地区：浙江省杭州市西湖区",
        "省：浙江省\n市：杭州市\n区：西湖区\n详细地址：文三路1号",
        "文三路1号，西湖区，杭州市，浙江省",
        "杭州市文三路与中山路附近",
        "杭州市文三路1号(中山路2号)",
        "阳光花园\n收件人：张三 13800000001\n杭州市文三路1号",
        "位于杭州市西湖区的阳光花园3栋",
        "新疆阳光花园第八师石河子市中山路1号",
        "浙江省 阳光花园 杭州市 文三路1号",
        "杭州市阳光花园公司浙江省杭州市文三路1号",
        "湖北省 杭州市",  # a wrong province, which the resolver reports
        "北京 上海市 中山路1号",
        "浙江省、杭州市、西湖区",
        "襄阳市 襄樊市",
    ],
)
def test_one_address(text):
    assert len(groups_of(text)) == 1


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("杭州市西湖区 宁波市鄞州区", ["杭州市西湖区", "宁波市鄞州区"]),
        ("西湖区、余杭区", ["西湖区", "余杭区"]),
        ("杭州市 宁波市", ["杭州市", "宁波市"]),
        ("重庆 上海市", ["上海市", "重庆"]),
        ("在重庆、上海市、苏州市和杭州市", ["上海市", "苏州市", "杭州市", "重庆"]),
        ("北京阳光花园上海市中山路1号", ["阳光花园上海市中山路1号", "北京"]),
        ("湖北省阳光花园 杭州市文三路1号", ["湖北省阳光花园", "杭州市文三路1号"]),
        ("浙江省阳光花园、杭州市文三路1号", ["浙江省阳光花园", "杭州市文三路1号"]),
        ("杭州市文三路1号 西湖区中山路2号", ["杭州市文三路1号", "西湖区中山路2号"]),
        ("浙江省和上海市", ["浙江省", "上海市"]),
        ("文三路1号、中山路2号", ["文三路1号", "中山路2号"]),
        ("阳光花园3栋和幸福小区4栋", ["阳光花园3栋", "幸福小区4栋"]),
        ("杭州市文三路1号杭州市中山路2号", ["杭州市文三路1号", "杭州市中山路2号"]),
        ("他生在杭州市，后来到中山路2号开店", ["杭州市", "中山路2号"]),
        ("他从北京搬到宁波市中山路2号", ["宁波市中山路2号", "北京"]),
        (
            "张三 13800000001 杭州市文三路1号 放前台 李四 13800000002 宁波市中山路2号",
            ["张三13800000001杭州市文三路1号放前台", "李四13800000002宁波市中山路2号"],
        ),
        (
            "杭州市文三路1号 张三 13800000001 宁波市中山路2号 李四 13800000002",
            ["杭州市文三路1号张三13800000001", "宁波市中山路2号李四13800000002"],
        ),
        ("杭州市文三路1号\r\n李四 13800000002 宁波市中山路2号", ["杭州市文三路1号", "李四13800000002宁波市中山路2号"]),
        ("杭州市文三路1号。" + "这是别的事情。" * 30 + "13800000002", ["杭州市文三路1号", "13800000002"]),
    ],
)
def test_several_groups(text, wanted):
    assert ["".join(element.text for element in group) for group in groups_of(text)] == wanted


@pytest.mark.parametrize("text", ["西湖区", "阳光花园", "四川中山路", "1号3栋"])
def test_an_address(text):
    assert is_address(groups_of(text)[0])


@pytest.mark.parametrize("text", ["", "附近", "3栋", "四川话", "张三 13800000001"])
def test_no_address(text):
    assert not is_address(groups_of(text)[0])
