"""Cards on paper."""

from workbench.views.printing.sheets import print_sheets

__all__ = ["print_sheets"]
