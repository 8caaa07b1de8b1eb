import pytest
import spacy
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shipped():
    return spacy.load("zh_address")


@pytest.fixture
def varied_texts():
    """One of each kind, for the tests that compare interfaces."""
    return [
        "浙江省杭州市余杭区五常街道文一西路969号淘宝城5号楼，放前台",
        "张三 13800138000 广东省东莞市虎门镇太沙路81号 523900",
        "朝阳区",
        "江苏省",
        "江苏省杭州市西湖区",
        '湖北省仙桃市 "沔阳大道",\n１２号😀',
        "上海市徐汇区虹漕路461号；北京市海淀区中关村大街1号",
        "hello",
        "",
        "朝阳区",
    ]
