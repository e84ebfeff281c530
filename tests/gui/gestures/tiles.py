def make_move(user, action):
    canvas = user.canvas
    after, _cost = canvas.problem.result(canvas.state, action)
    user.click(canvas, canvas.places[after[canvas.state.index(0)]].center())
