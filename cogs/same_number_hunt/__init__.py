"""What people see and press in Same Number Hunt."""
