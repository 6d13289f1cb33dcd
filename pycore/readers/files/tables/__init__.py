"""A player's results from a tracker's export or a table of their own.

A reading is known, proved or in doubt. It is known if the headings are those of a declared format. It is proved if
they have one plain meaning, or if arithmetic bears it out. Otherwise the player is shown the rival readings.

| Step                                      | Modules                                                             |
|-------------------------------------------|---------------------------------------------------------------------|
| A grid becomes tables                     | `finding`, `jottings`, `sides`, `spins`, `table`                    |
| Their cells become typed columns          | `column`, `number_format`, `dates`                                  |
| A column's heading and cells are weighed  | `headings`, `looks`, `neighbours`, `contracts`                      |
| Each column gets the roles it may have    | `games`, `formats`, `candidates`                                    |
| A role on each column gives sums          | `roles`, `ledgers`                                                  |
| The player may overrule them              | `corrections`, `formulas`                                           |
| The candidates are scored, and one chosen | `scoring`, `oddities`, `odd_bets`, `leftovers`, `choosing`          |
| Rows that are no records are left out     | `strangers`, `totals`, `bet_rows`, `statements`                     |
| The others are counted or doubted         | `reading`, `rows`, `remarks`, `second_results`, `cautions`          |
| The rows get what describes them          | `chronology`, `currencies`, `units`, `shares`, `makeup`, `extras`   |
| The tables become one log                 | `selection`, `joining`                                              |

`doubts` holds the questions and the player's answers, and `records` is the way in.
"""
