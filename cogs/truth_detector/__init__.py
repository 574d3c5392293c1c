"""What people see and press in Truth Detector."""
