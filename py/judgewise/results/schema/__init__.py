"""The parts of a Report. Their fields are the keys of its JSON.

A field that defaults to None is in the JSON only where it applies. Until `present/` has worded
them, a `why` is a Reason and a name may be a RowText.
"""
