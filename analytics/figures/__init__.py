"""Figures. A `Chart` is plain frozen data; matplotlib is imported only when `render` draws one."""
