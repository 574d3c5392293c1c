"""Every command, button, menu and form, tried by the people whom it is not for.

Each is first shown to work for its rightful user. The same input is then sent by each role in `rights.py`, which must
change only what that table allows, and must get the same answer when every secret from them is different.
"""
