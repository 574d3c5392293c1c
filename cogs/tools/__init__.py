"""**Host: tools**: what a host does most, by buttons, menus and forms."""
