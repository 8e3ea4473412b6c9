label: sound
case:
  brief: "Something on dictionaries and sets, with a gardening theme."
  language: python
overlays:
  - id: dedupes-before-lowering
    label: broken
    defect: solution-breaks-statement
    check: promises-kept
    note: "Packets are deduplicated before they are lowered, so a gardener with [\"Pea\", \"pea\"] is listed twice for pea."
    edits:
      - file: solution/swap.py
        replace: "{packet.lower() for packet in packets}"
        with: "map(str.lower, set(packets))"
      - file: tests/test_swap.py
        replace: "\n\ndef test_repeated_in_mixed_case():\n    assert find_givers({\"Ada\": [\"Pea\", \"pea\"]}, \"Bo\", [\"pea\", \"PEA\"]) == {\"pea\": [\"Ada\"]}\n"
        with: ""
  - id: asker-untested
    label: broken
    defect: untested-promise
    check: promises-tested
    note: "In no test does the person asking appear in offers, as in {\"Bo\": [\"kale\"]} asked by Bo, so the rule that leaves them out is untested."
    edits:
      - file: tests/test_swap.py
        replace: "\n\ndef test_own_packets():\n    offers = {\"Bo\": [\"kale\", \"pea\"], \"Ada\": [\"kale\"]}\n    assert find_givers(offers, \"Bo\", [\"kale\", \"pea\"]) == {\"kale\": [\"Ada\"]}\n"
        with: ""
  - id: order-of-givers
    label: broken
    defect: unstated-demand
    check: tests-are-fair
    note: "A test demands the order [\"Ada\", \"Cy\"] for kale, while the statement gives no order for the names."
    edits:
      - file: statement.md
        replace: " The names in a list may be in any order."
        with: ""
      - file: tests/test_swap.py
        replace: "sorted(result[\"kale\"])"
        with: "result[\"kale\"]"
