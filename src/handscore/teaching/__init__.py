"""An instructor's side: hand-ins, rosters and the room."""
