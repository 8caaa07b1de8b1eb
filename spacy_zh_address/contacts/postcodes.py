"""How the postcodes of each province begin."""

# By the first two digits of the province's code. Parts of Inner Mongolia and Zhejiang get their post from a neighbour.
_OPENINGS = (
    "11:10 12:30 13:05,06,07 14:03,04 15:01,02,137,16,73,750 21:11,12 22:13 23:15,16 31:20 32:21,22 33:31,32,2024 "
    "34:23,24 35:35,36 36:33,34 37:25,26,27 41:45,46,47 42:43,44 43:41,42 44:51,52 45:53,54 46:57 50:40 "
    "51:61,62,63,64 52:55,56 53:65,66,67 54:85,86 61:71,72 62:73,74 63:81 64:75 65:83,84 71:999 81:999 82:999"
)
_BY_PROVINCE = {entry[:2]: tuple(entry[3:].split(",")) for entry in _OPENINGS.split()}


def fits_province(postcode: str, province_code: str | None) -> bool:
    return province_code is not None and postcode.startswith(_BY_PROVINCE.get(province_code[:2], ()))
