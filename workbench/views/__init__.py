"""Pages, card faces and plots. No rule and no probability is worked out here."""
