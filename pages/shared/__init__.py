"""The frame that every page shares: controls, links, layout and the browser component."""
