"""One module for each way of writing rows down. None knows what the columns mean."""
