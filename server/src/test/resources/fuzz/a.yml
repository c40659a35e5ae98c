- entry_type: violation_sequence
  metadata: {format_version: "2.0"}
  content:
    - segment:
        - waypoint: {type: branching, action: follow, constraint: {value: false}, location: {file_name: a.c, line: 3, function: f}}
    - segment:
        - waypoint: {type: target, action: follow, location: {file_name: a.c, line: 5, column: 2}}
