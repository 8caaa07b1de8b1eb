import pickle

import pytest

from spacy_zh_address.elements import Element


def levels(found):
    return "/".join(name or "" for name in found[:4]).rstrip("/")


def candidates(found):
    return {levels(candidate) for candidate in found.candidates}


SETTLED = {
    "irregular hierarchies": [
        ("c:北京市|d:朝阳区", "北京市/北京市/朝阳区"),
        ("p:湖北省|d:仙桃市", "湖北省/仙桃市/仙桃市"),
        ("c:东莞市|t:虎门镇", "广东省/东莞市//虎门镇"),
        ("c:东莞市", "广东省/东莞市"),
        ("p:香港|c:九龙|d:油尖旺区", "香港特别行政区/香港特别行政区/油尖旺区"),
        ("c:台北县|d:板桥市", "台湾省/新北市/板桥区"),
    ],
    "short names": [
        ("p:浙江|c:杭州|d:余杭|t:五常", "浙江省/杭州市/余杭区/五常街道"),
        ("d:前郭县", "吉林省/松原市/前郭尔罗斯蒙古族自治县"),
        ("d:科右前旗", "内蒙古自治区/兴安盟/科尔沁右翼前旗"),
        ("p:河北|c:承德|d:承德", "河北省/承德市/承德县"),
        ("c:广州市|r:石牌街|r:天河路", "广东省/广州市/天河区/石牌街道"),
        ("c:青岛市|d:南区", "山东省/青岛市/市南区"),
    ],
    "a lower level decides": [
        ("d:鼓楼区|t:琵琶街道办事处", "江苏省/徐州市/鼓楼区/琵琶街道"),
        ("c:海口市|t:灵山镇", "海南省/海口市/美兰区/灵山镇"),
        ("t:新桥街道|v:万丰社区", "广东省/深圳市/宝安区/新桥街道"),
        ("t:新桥街道|r:万丰中路", "广东省/深圳市/宝安区/新桥街道"),
        ("r:文三路|roadno:1号|d:西湖区|c:杭州市", "浙江省/杭州市/西湖区"),
    ],
    "old names": [
        ("d:闸北区", "上海市/上海市/静安区"),
        ("c:襄樊市|d:襄阳区", "湖北省/襄阳市/襄州区"),
        ("c:杭州市|d:江干区|t:下沙街道", "浙江省/杭州市/钱塘区/下沙街道"),
        ("d:绍兴县|t:孙端镇", "浙江省/绍兴市/越城区/孙端街道"),
        ("d:余杭区", "浙江省/杭州市/余杭区"),
        ("d:余杭区|t:南苑街道", "浙江省/杭州市/临平区/南苑街道"),
        ("c:四平市|d:公主岭市", "吉林省/长春市/公主岭市"),
        ("c:巢湖市|d:无为县", "安徽省/芜湖市/无为市"),
        ("d:巢湖市", "安徽省/合肥市/巢湖市"),
        ("d:苍南县|t:龙港镇", "浙江省/温州市/龙港市"),
        ("d:江北区|t:观音桥街道", "重庆市/重庆市/两江新区/观音桥街道"),
        ("c:宁波|d:江北区", "浙江省/宁波市/江北区"),
        ("d:双桥区", "河北省/承德市/双桥区"),  # Chongqing's went in 2011
        ("c:深圳|d:龙岗区|t:坪山街道", "广东省/深圳市/坪山区/坪山街道"),
        ("d:宝安区|t:公明街道", "广东省/深圳市/光明区/公明街道"),
        ("d:宝安区|d:光明新区", "广东省/深圳市/光明区"),
        ("d:双峰县|t:蛇形山镇", "湖南省/娄底市/娄星区/蛇形山镇"),
        ("d:青冈县|t:东城街道", "黑龙江省/绥化市/青冈县"),  # it had its own
    ],
    "slips": [
        ("p:廣東省|c:東莞市|t:虎門鎮", "广东省/东莞市//虎门镇"),
        ("p:广西省|c:北海市|d:合浦区", "广西壮族自治区/北海市/合浦县"),
        ("c:杭州市|d:余抗区", "浙江省/杭州市/余杭区"),
        ("c:杭州市|poi:余抗区", "浙江省/杭州市/余杭区"),
        ("d:桐彡市|t:梧桐街道", "浙江省/嘉兴市/桐乡市/梧桐街道"),
        ("c:北京市|d:通州市", "北京市/北京市/通州区"),  # not the old 通州市 of 南通
        ("c:唐山市|d:丰南县", "河北省/唐山市/丰南区"),
        ("c:武汉市|d:江岸区|t:后胡街道", "湖北省/武汉市/江岸区/后湖街道"),
    ],
    "zero-width characters": [
        ("c:杭\u200b州市|d:西湖区", "浙江省/杭州市/西湖区"),
        ("c:杭州市|d:余杭\ufeff区|t:五\u200d常", "浙江省/杭州市/余杭区/五常街道"),
    ],
    "names that run together": [
        ("c:北京|t:平谷镇|v:罗营", "北京市/北京市/平谷区/镇罗营镇"),
        ("c:锦州|t:黑山镇|安", "辽宁省/锦州市/黑山县/镇安镇"),
        ("p:云南|t:普洱镇|poi:沅恩乐", "云南省/普洱市/镇沅彝族哈尼族拉祜族自治县/恩乐镇"),
        ("c:哈尔滨|t:巴彦镇|r:东风路", "黑龙江省/哈尔滨市/巴彦县/巴彦镇"),
        ("c:哈尔滨|t:巴彦镇|assist:东|distance:100米", "黑龙江省/哈尔滨市/巴彦县/巴彦镇"),
        ("d:巴彦县|t:巴彦镇|assist:东", "黑龙江省/哈尔滨市/巴彦县/巴彦镇"),
        ("c:酒泉市|d:玉门|t:油田生活基地街道", "甘肃省/酒泉市/肃州区/玉门油田生活基地街道"),
        ("阔克|t:铁热克柯尔克孜族乡", "新疆维吾尔自治区/伊犁哈萨克自治州/特克斯县/阔克铁热克柯尔克孜族乡"),
    ],
    "what stands before a lone name is no other place": [
        ("poi:华联超市|d:余杭区", "浙江省/杭州市/余杭区"),
        ("poi:日本料理|d:余杭区", "浙江省/杭州市/余杭区"),
        ("杭州市|d:余杭区", "浙江省/杭州市/余杭区"),
        ("d:沙县|poi:小吃城", "福建省/三明市/沙县区"),
    ],
    "tagging errors": [
        ("p:浙江杭州余杭", "浙江省/杭州市/余杭区"),
        ("poi:浙江省杭州市西湖区法院", "浙江省/杭州市/西湖区"),
        ("c:杭州市|t:西湖区", "浙江省/杭州市/西湖区"),
        ("d:元阳县|t:黄茅|poi:岭乡", "云南省/红河哈尼族彝族自治州/元阳县/黄茅岭乡"),
        ("c:苏州|poi:盛泽东方纺织城", "江苏省/苏州市/吴江区/盛泽镇"),
        ("poi:苏州盛泽东方纺织城", "江苏省/苏州市/吴江区/盛泽镇"),
        ("c:北京|d:朝阳|poi:劲松", "北京市/北京市/朝阳区/劲松街道"),
        ("name:五指山", "海南省/五指山市/五指山市"),
    ],
    "zones, and names that add nothing": [
        ("z:江宁经济技术开发区", "江苏省/南京市/江宁区"),
        ("c:深圳市|d:光明新区", "广东省/深圳市/光明区"),
        ("d:靖江市|z:江阴经济开发区", "江苏省/泰州市/靖江市"),
        ("d:息县|intersection:路口", "河南省/信阳市/息县"),
        ("d:宝坻区|t:城关镇", "天津市/天津市/宝坻区"),
    ],
}


@pytest.mark.parametrize(("marked", "expected"), [case for cases in SETTLED.values() for case in cases])
def test_settled(resolve, marked, expected):
    found = resolve(marked)
    assert (levels(found), found.status, found.candidates) == (expected, "ok", ())


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("r:南京东路|roadno:1号", ""),
        ("c:南京|r:东路", ""),
        ("poi:四川外国语大学", ""),
        ("poi:沙县小吃", ""),
        ("d:沙县|v:小吃", ""),
        ("c:兰州|poi:拉面", ""),
        ("poi:韩国首尔市|d:江南区", ""),
        ("p:韩国|c:首尔市|d:江南区", ""),
        ("poi:韩国釜山市海|d:云台区", ""),
        ("日本大阪|d:市北区", ""),
        ("p:韩国|c:安阳市", ""),
        ("c:某某市|d:江南区", ""),
        ("c:南平|d:武夷山上|梅", "福建省/南平市"),
        ("poi:中山市场", ""),
        ("r:曹县路", ""),
        ("d:假县", ""),
        ("p:广东省|poi:中山大学", "广东省"),
        ("c:杭州市|poi:西湖文化广场", "浙江省/杭州市"),
        ("c:南京市|r:江宁路", "江苏省/南京市"),
        ("c:武汉市|poi:黄冈中学", "湖北省/武汉市"),
        ("c:杭州市|poi:北京市驻杭办事处", "浙江省/杭州市"),
        ("c:西安市|d:高新区", "陕西省/西安市"),  # no typo of 高陵区
        ("c:杭州市|d:假山区", "浙江省/杭州市"),
        ("c:成都市|z:天府新区", "四川省/成都市"),  # far from 天府街道
        ("c:长沙市|c:长沙市", "湖南省/长沙市"),
        ("p:青海西宁", "青海省/西宁市"),
        ("p:吉林|c:吉林", "吉林省/吉林市"),
        ("z:苏州工业园区", "江苏省/苏州市"),
        ("poi:北京南站", "北京市/北京市"),
        ("延边", "吉林省/延边朝鲜族自治州"),
        ("", ""),
    ],
)
def test_fills_no_more_than_the_text_settles(resolve, marked, expected):
    found = resolve(marked)
    assert (levels(found), found.status) == (expected, "partial" if expected else "none")


@pytest.mark.parametrize(
    ("marked", "status", "certain", "possible"),
    [
        ("d:朝阳区", "ambiguous", "", {"北京市/北京市/朝阳区", "吉林省/长春市/朝阳区"}),
        ("p:江苏省|d:鼓楼区|poi:南京大学", "ambiguous", "江苏省", {"江苏省/南京市/鼓楼区", "江苏省/徐州市/鼓楼区"}),
        ("d:江北区|r:建新北路", "ambiguous", "", {"浙江省/宁波市/江北区", "重庆市/重庆市/两江新区"}),
        ("d:江北|r:建新北路", "ambiguous", "", {"浙江省/宁波市/江北区", "重庆市/重庆市/两江新区"}),
        ("c:阿克苏|poi:阿克苏柯柯牙", "ambiguous", "新疆维吾尔自治区/阿克苏地区", None),
        ("c:抚顺|d:东洲|v:章党", "ambiguous", "辽宁省/抚顺市/东洲区", None),
        ("c:杭州市|d:西湖区|t:南苑街道", "conflict", "浙江省/杭州市", None),
        ("d:江干区", "ambiguous", "浙江省/杭州市", {"浙江省/杭州市/上城区", "浙江省/杭州市/钱塘区"}),
        ("c:伊犁|d:伊宁", "ambiguous", "新疆维吾尔自治区/伊犁哈萨克自治州", None),
        ("p:浙江省|c:杭州市|d:海淀区", "conflict", "浙江省/杭州市", {"浙江省/杭州市", "北京市/北京市/海淀区"}),
        ("p:浙江省|c:宁波市|d:余杭区", "conflict", "浙江省", {"浙江省/宁波市", "浙江省/杭州市/余杭区"}),
        ("p:广东省|c:杭州市", "conflict", "", {"广东省", "浙江省/杭州市"}),
        ("p:广东省|c:杭州市|d:西湖区", "conflict", "浙江省/杭州市/西湖区", None),
        ("c:杭州市|d:西城区", "conflict", "", None),  # a name in use is no typo of 上城区
        ("d:柯桥区|d:越城区", "conflict", "浙江省/绍兴市", None),  # although townships have gone from one to the other
        ("c:杭州市|d:西湖区|t:仓前街道", "conflict", "浙江省/杭州市", None),
    ],
)
def test_doubt_keeps_what_is_certain(resolve, marked, status, certain, possible):
    found = resolve(marked)
    assert (found.status, levels(found)) == (status, certain)
    assert candidates(found) == possible if possible else len(found.candidates) == 2


def test_codes(resolve):
    assert resolve("d:余杭区|t:五常街道")[4:9] == ("330000", "330100", "330110", "330110005", "330110005")
    assert resolve("c:北京市|d:朝阳区")[4:9] == ("110000", "110000", "110105", None, "110105")
    assert resolve("p:香港|d:西贡区")[4:9] == ("810000", "810000", None, None, "810000")


def test_evidence(resolve):
    assert resolve("name:张三|，|p:四州省|d:郫县|t:犀浦街道").evidence == (
        ("province", "corrected", 3, 6),
        ("city", "inferred", 6, 8),
        ("district", "renamed", 6, 8),
        ("town", "stated", 8, 12),
    )


@pytest.mark.parametrize(
    ("marked", "rest", "standard"),
    [
        ("c:杭州|d:余杭|t:五常| |r:文一西路|other:，放前台", "五常 文一西路", "浙江省杭州市余杭区五常街道文一西路"),
        ("d:昆山市|t:玉山镇|d:昆山市|t:玉山镇|r:前进路", "玉山镇前进路", "江苏省苏州市昆山市玉山镇前进路"),
        ("c:北京市|d:市辖区|d:朝阳区|r:建国路", "建国路", "北京市朝阳区建国路"),
        ("d:武侯区|t:火车南站街道|\n详细地址：|r:航空路", "火车南站街道航空路", "四川省成都市武侯区火车南站街道航空路"),
        ("d:海淀区|r:知春路| |phone:13800138000| |roadno:1号", "知春路1号", "北京市海淀区知春路1号"),
        (
            "d:海淀区|r:知春路|与|r:学院路|（|assist:东侧|）",
            "知春路与学院路（东侧）",
            "北京市海淀区知春路与学院路（东侧）",
        ),
        ("c:西安市|z:高新区|r:科技路", "高新区科技路", "陕西省西安市高新区科技路"),
        ("c:杭州市|poi:萧山国际机场", "萧山国际机场", "浙江省杭州市萧山区萧山国际机场"),
        ("poi:前郭县百顺堂药业", "百顺堂药业", "吉林省松原市前郭尔罗斯蒙古族自治县百顺堂药业"),
        ("d:朝阳区|r:建国路", "建国路", "朝阳区建国路"),
        ("c:深圳市|z:光明新区|t:公明街道", "公明街道", "广东省深圳市光明区公明街道"),
        ("d:锦江区|r:春熙路| |c:金华", "春熙路 金华", "四川省成都市锦江区春熙路 金华"),
        ("poi:韩国首|尔|d:市中区|v:明洞", "韩国首尔市中区明洞", "韩国首尔市中区明洞"),
        ("c:杭\u200b州市|d:西湖区|r:文三路", "文三路", "浙江省杭州市西湖区文三路"),
        ("r:建国路|roadno:1号", "建国路1号", "建国路1号"),
        ("phone:13800138000", "", ""),
    ],
)
def test_rest_and_standard(resolve, marked, rest, standard):
    found = resolve(marked)
    assert (found.rest, found.standard) == (rest, standard)


def test_below_is_what_the_levels_leave(resolve):
    assert resolve("c:苏州|poi:盛泽东方纺织城|name:张三").below == (Element("poi", 4, 9, "东方纺织城", 0.9),)
    assert [element.text for element in resolve("d:朝阳区|r:建国路").below] == ["朝阳区", "建国路"]
    assert [element.text for element in resolve("p:浙江省|c:杭州市|d:海淀区").below] == ["海淀区"]
    assert [element.text for element in resolve("p:广东省|c:杭州市|d:西湖区").below] == ["广东省"]


@pytest.mark.parametrize(
    "within", ["长春市", "长春", "吉林省", "吉林省 长春市", "220100", 220100, 220100.0, 2201, "220100000000"]
)
def test_within_settles_a_namesake(resolve, within):
    assert levels(resolve("d:朝阳区|r:人民大街", within)) == "吉林省/长春市/朝阳区"


def test_within_fills_levels_that_the_text_omits(resolve):
    found = resolve("r:文一西路", "杭州市")
    assert (levels(found), found.status) == ("浙江省/杭州市", "partial")
    assert found.evidence[1] == ("city", "inferred", None, None)
    assert levels(resolve("t:仓前|r:文一西路", "杭州市")) == "浙江省/杭州市/余杭区/仓前街道"
    assert levels(resolve("c:杭州市|r:文一西路", "余杭区")) == "浙江省/杭州市/余杭区"
    assert resolve("phone:13800138000", "杭州市").status == "none"


@pytest.mark.parametrize("marked", ["t:南苑街道|r:人民大道", "d:余杭区|t:南苑街道", "t:南苑"])
def test_within_follows_a_township_that_has_left(resolve, marked):
    found = resolve(marked, "余杭区")
    assert (levels(found), found.status) == ("浙江省/杭州市/临平区/南苑街道", "ok")


def test_a_text_outside_the_hint_is_a_conflict(resolve):
    found = resolve("c:宁波市|d:鄞州区", "杭州市")
    assert (levels(found), found.status) == ("浙江省", "conflict")
    assert candidates(found) == {"浙江省/杭州市", "浙江省/宁波市/鄞州区"}


@pytest.mark.parametrize(
    ("within", "message"),
    [
        ("火星市", "No division.*火星市"),
        (999999, "999999"),
        ("朝阳区", "朝阳区.*北京市.*长春市"),
        ("杭州大厦", "杭州大厦"),
    ],
)
def test_a_bad_hint_is_named(resolver, within, message):
    with pytest.raises(ValueError, match=message):
        resolver.scope(within)


def test_a_blank_hint_is_none(resolver):
    assert resolver.scope(None) is resolver.scope(" ") is resolver.scope(float("nan")) is None
    assert resolver.scope(pytest.importorskip("pandas").NA) is None


@pytest.mark.parametrize("within", [["北京"], b"110000", True])
def test_a_hint_of_another_type_is_named(resolver, within):
    for look_up in (resolver.scope, resolver.area):
        with pytest.raises(TypeError, match=f"name or code.*{type(within).__name__}"):
            look_up(within)


def test_area(resolver):
    area = resolver.area("襄樊市")
    assert area == resolver.area(420600) == resolver.area("湖北襄阳")
    assert (area.name, area.code, area.level, area.full_name) == ("襄阳市", "420600", "city", "湖北省襄阳市")
    assert area.parents == (("湖北省", "420000", "province"),)
    assert ("樊城区", "420606", "district") in area.children
    assert "襄樊市" in area.former_names
    assert resolver.area("310108").name == "静安区"
    assert resolver.area("110100").name == "北京市"


def test_pickles(resolver, resolve):
    assert resolve("d:余杭区", using=pickle.loads(pickle.dumps(resolver))) == resolve("d:余杭区")


def test_a_name_whose_first_character_has_no_label_is_read_whole(resolver):
    elements = [Element("district", 0, 3, "徐水区", 1.0), Element("poi", 4, 6, "河乡", 0.5)]
    found = resolver.resolve("徐水区瀑河乡", elements)
    assert (found.town, found.rest) == ("瀑河乡", "瀑河乡")
    assert resolver.resolve("徐水区的河乡", elements).town is None
