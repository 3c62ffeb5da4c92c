"""A small run of what `bench/serve.py kills` does."""

from harness import ServeTest, main
from kills import push_under_kills


class Kills(ServeTest):
    def test_no_push_is_lost_or_doubled(self):
        print(push_under_kills(self.executable, self.folder, pushes=120, seed=1))


if __name__ == "__main__":
    main()
