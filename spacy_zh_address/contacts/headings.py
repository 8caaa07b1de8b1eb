"""The field labels of forms and order messages, such as 收货人 and 手机号码, as patterns over folded text."""

import re

COLON = r"[\]):/= ]{0,4}"  # what stands between a heading and its value

RECIPIENT = r"收 ?[货件] ?(?:人 ?(?:姓名)?|姓名|方)|收方|[签接]收人|提货人"
SENDER = r"(?:[寄发][件货][人方]?|寄方|下单人)(?:姓名)?"
NAME = rf"{RECIPIENT}|[寄发][件货]人(?:姓名)?|联系人(?:姓名)?|姓 {{0,2}}名|名字|客户名称"
PHONE = r"(?:移动电话|电 {0,2}话|手 {0,2}机)(?:号码?)?|联系(?:方式|号码)|[座总]机|热线|致电|拨打|tel\.?|phone|mobile"
POSTCODE = r"邮 {0,2}编|邮政编码|zip(?: ?code)?|postcode"
IDCARD = r"身份证(?:号码?)?|证件号码?"
ADDRESS = (
    r"(?:详细|具体|街道|收货|收件|联系|通讯|邮寄|寄件|配送|送货|退货|公司|家庭)?地 {0,2}址"
    r"|(?:所在)?(?:地区|区域)|省市区|详址|门牌号"
)
NOTE = r"(?:买家|订单)?(?:备注|留言)"
# The number after one of these is no phone, postcode or ID card, whatever it looks like.
SERIAL = r"单号|编号|流水号|交易号|[账帐卡货工学]号|会员号|(?:取件|提货|验证|密|条形?)码|qq号?"

ANY = re.compile("|".join([NAME, PHONE, POSTCODE, IDCARD, ADDRESS, NOTE, SERIAL, "(?:联系|收[货件]人?)(?=电话|手机)"]))
_LONGEST = 14


def ending(heading: str) -> re.Pattern[str]:
    """A pattern for `follows`."""
    return re.compile(rf"(?:{heading})[是为]?{COLON}\Z")


def follows(heading: re.Pattern[str], folded: str, position: int) -> bool:
    """Whether the value at this position stands right after the heading."""
    return heading.search(folded, max(position - _LONGEST, 0), position) is not None
