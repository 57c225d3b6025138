liveness: "false"
options:
  max_actions: 9
