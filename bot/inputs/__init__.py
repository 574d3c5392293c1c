"""What people send: commands, buttons, menus, forms and messages."""
