"""The researcher's page: rule sets side by side."""

from workbench.views.compare.page import Comparison

__all__ = ["Comparison"]
