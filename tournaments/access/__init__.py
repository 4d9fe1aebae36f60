"""Who may do what: roles, directors, sign-in links and API tokens."""
