def make_move(user, action):
    canvas = user.canvas
    crew = canvas.problem.action_text(action)
    for letter in "MC":
        for person in canvas.at_the_boat(letter)[: crew.count(letter)]:
            user.click(canvas, canvas.places[person].center())
    user.click(canvas, canvas.cross_button.center())
