"""The records that several workloads share."""

from random import Random


def two_lists(rng: Random, n: int) -> dict[str, object]:
    return {
        "id": n,
        "a": [rng.randrange(999) for _ in range(rng.randint(1, 8))],
        "b": [rng.randrange(99) for _ in range(rng.randint(1, 4))],
    }


def nested_body(rng: Random, n: int) -> dict[str, object]:
    body = {
        "kind": rng.choice(("put", "get")),
        "sizes": [rng.randrange(9999) for _ in range(rng.randint(1, 6))],
        "owner": {"name": f"user {rng.randrange(10**5)}", "admin": rng.random() < 0.1},
    }
    return {"id": n, "body": body}
