from ttt_cli.game.rules import Rules
from ttt_cli.search.budget import Budget
from ttt_cli.search.guessing.weights import Network
from ttt_cli.search.proving.prover import Win

class WideSearcher:
    name: str
    pace: int
    def __init__(
        self,
        rules: Rules,
        memory: int,
        network: Network | None = None,
        leader: WideSearcher | None = None,
    ) -> None: ...
    def wins(
        self, attacker: int, defender: int, attacking: bool, plies: int, budget: Budget, quota: int
    ) -> bool | None: ...
    def proves(
        self, attacker: int, defender: int, attacking: bool, budget: Budget, quota: int
    ) -> Win | None: ...
    def known_win(self, attacker: int, defender: int, attacking: bool) -> Win | None: ...
    def short_run(self, attacker: int, defender: int, plies: int) -> Win | None: ...
    def zone(self, attacker: int, defender: int, attacking: bool) -> list[int] | None: ...
    def value(
        self, mover: int, opponent: int, move: int, depth: int, budget: Budget, quota: int
    ) -> int | None: ...
    def best_value(
        self,
        mover: int,
        opponent: int,
        first: int,
        banned: int,
        depth: int,
        guess: int,
        budget: Budget,
        quota: int,
    ) -> int | None: ...
    @property
    def choice(self) -> int: ...
    def first_look(self, mover: int, opponent: int) -> tuple[int, dict[int, int]]: ...
    def patterns(self, mover: int, opponent: int) -> bytes: ...
    def pattern_tables(self) -> tuple[bytes, bytes]: ...
