"""The table in the browser. No rule and no statistic is worked out here."""
