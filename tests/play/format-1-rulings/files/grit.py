from fracas.systems.faserip.writing import FaseripRule


class Grit(FaseripRule):
    id = "grit"
    summary = "Every blow does a column more damage."

    def shift_damage(self, blow, shifts):
        shifts.add(1, self)
