"""The probability behind the lessons, and their exercises. `views.lessons` draws them."""
