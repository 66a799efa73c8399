"""Rule sets side by side. Every table is tidy, and records the settings that would make it again."""
