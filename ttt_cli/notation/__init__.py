"""Text in: boards, moves and streams, as people write them."""
