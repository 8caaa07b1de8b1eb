"""The recipient's details: names, phones, postcodes, ID cards and notes."""
