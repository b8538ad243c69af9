"""Your own data: naive Bayes trained and tested on the visitor's spreadsheet."""

from pages.your_data.lesson import YourData

__all__ = ["YourData"]
