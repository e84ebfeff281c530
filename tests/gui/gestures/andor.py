from gui.maps.arcs import along


def make_move(user, action):
    view = user.canvas.map
    view.repaint()
    place = view.part.connectors.index(user.canvas.problem.network.connectors[action])
    user.click(view, along(*next(curve for number, curve in view.scene.curves if number == place), 0.4))
