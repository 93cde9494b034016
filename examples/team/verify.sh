# Passes when every chapter has a title.
! grep -rL '^# ' chapters 2>/dev/null | grep .
