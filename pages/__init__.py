"""One module per page. Each reads its controls, calls `bayes_core` and says what to show."""
