# Paste this at https://api.slack.com/apps, under "Create New App", "From a manifest".
# It uses Socket Mode, which needs no public address. docs/chat.md has the changes for HTTP.
display_information:
  name: Crisis Drill
  description: Rehearse a public-opinion crisis with your team, against simulated people.
  background_color: "#1f3a5f"
features:
  app_home:
    # Files meant for one person arrive in this tab.
    messages_tab_enabled: true
    messages_tab_read_only_enabled: true
  bot_user:
    display_name: Crisis Drill
    always_online: true
  slash_commands:
    - command: /crisis
      description: Run a crisis drill
      usage_hint: start | status | help
      should_escape: true
oauth_config:
  scopes:
    bot:
      - channels:history
      - channels:join
      - chat:write
      - chat:write.customize
      - commands
      - files:read
      - files:write
      - groups:history
      - im:write
      - users:read
settings:
  interactivity:
    is_enabled: true
  socket_mode_enabled: true
  org_deploy_enabled: false
  token_rotation_enabled: false
