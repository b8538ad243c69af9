"""The baseline: the medical test in plain Streamlit."""
