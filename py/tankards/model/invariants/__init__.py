"""What must hold of any stored document for the app to draw and play it, beyond its types.

All that the app itself can produce passes, a half-edited campaign too; `validation` says whether a
campaign is finished. Each function yields sentences that start with a field's stored name, and has
one line for each field that needs a check. Free text needs none.
"""
