"""The card designer."""

from workbench.views.designer.page import Designer

__all__ = ["Designer"]
