.PHONY: all test languages bench conformance install

all:
	cargo build --release --locked

test:
	cargo test --workspace --locked

languages: all
	target/release/pct languages build

bench: all
	python3 benches/run.py

conformance: all
	tests/conformance/check

install:
	cargo install --locked --path .
