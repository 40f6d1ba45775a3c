# A page or folder that no .nav.yml names joins the end of its section by itself.
append_unmatched: true
nav:
  - Home: index.md
  - Games A to Z: games.md
  - Mafia: mafia
  - Board games: board-games
  - Cards: cards
  - Dice: dice
  - RPGs:  # two folders under one tab
      - role-playing/index.md
      - role-playing/5e-attacks.md
      - role-playing/death-saves.md
      - role-playing/*
      - Old-school D&D: old-school-dnd
  - Calculators: calculators
  - Reference:
      - All tables: tables.md
      - Corrections: corrections.md
  - Contribute: contributing
