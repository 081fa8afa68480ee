"""rasa-sdk actions on a shopper's orders, and the stores that hold those orders."""
