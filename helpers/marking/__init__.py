"""Reading an answer in whatever form it comes (`answers`), and judging it (`verdicts`)."""
