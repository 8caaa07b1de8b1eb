import pytest

from spacy_zh_address.contacts.fields import Contacts, read_contacts


@pytest.mark.parametrize(
    ("markup", "wanted"),
    [
        ("<city:杭州市>", Contacts()),
        (
            "<name:王先生> <phone:+86 138-1234-5678> <postcode:３１００１２> "
            "<idcard:33010619900101123x><other:，放前台>",
            Contacts("王先生", "13812345678", "310012", "33010619900101123X", "放前台"),
        ),
        ("<name:李明>[0305] <phone:17800001111>", Contacts("李明", "17800001111-0305")),
        ("<phone:17800001111> <poi:示例大厦>【0305】", Contacts(phone="17800001111-0305")),
        ("<phone:17800001111>（分机号0305）", Contacts(phone="17800001111-0305")),
        ("<phone:17800001111> <poi:示例大厦>(1203)", Contacts(phone="17800001111")),
        ("<phone:1390000111> <phone:13812345678> <phone:13900001111>", Contacts(phone="13812345678")),
        (
            "寄件人：<name:周平> <phone:13900001111> 收件人：<name:屠金> <phone:13812345678>",
            Contacts("屠金", "13812345678"),
        ),
        ("传真<phone:024-88887777> 手机<phone:13812345678>", Contacts(phone="13812345678")),
        ("<name:张姐> 10:42\n<name:刘兰> <phone:13812345678>", Contacts("刘兰", "13812345678")),
        ("<postcode:000000> 备注：<other:无>", Contacts()),
        ("<other:（放快递柜）> <other:；到了打电话>", Contacts(note="放快递柜，到了打电话")),
    ],
)
def test_reading_contacts(marked, markup, wanted):
    assert read_contacts(*marked(markup)) == wanted
