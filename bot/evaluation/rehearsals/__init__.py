"""Try a change on the shop's own questions before it goes live. Nobody is paged, and no figure moves."""
