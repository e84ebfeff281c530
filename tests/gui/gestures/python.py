def make_move(user, action):
    user.click(user.canvas.buttons[action])
