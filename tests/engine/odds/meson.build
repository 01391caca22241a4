ui_tests += []
