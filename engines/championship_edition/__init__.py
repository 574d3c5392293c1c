"""Championship Edition 2, by RedsToad."""
