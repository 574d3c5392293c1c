"""`dealer rehearse`: the real bot on a simulated server. Outside the tests, only this folder imports SimCord."""
