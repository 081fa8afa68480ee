version: "3.1"
intents: [points, fitting, spend, odd]
slots:
  visits: {type: float, initial_value: 0, mappings: [{type: custom}]}
  size: {type: text, mappings: [{type: from_text}]}
  branch: {type: text, mappings: [{type: from_entity, entity: town}]}
forms:
  fitting_form:
    required_slots: [size, branch]
responses:
  utter_points:
    - text: "You have {points} points, on visit {visit}. Spend them?"
      buttons:
        - {title: Yes, payload: '/spend{{"points": {points}}}'}
        - {title: Something else, payload: "I want to talk to a person"}
  utter_enjoy:
    - text: Enjoy!
  utter_ask_size:
    - text: Which size?
  utter_ask_fitting_form_branch:
    - text: Which branch?
      buttons:
        - {title: The one in Leeds, payload: '/inform{{"town": "Leeds"}}'}
actions: [action_points, action_spend, action_voucher, action_reserve, action_odd, validate_fitting_form]
