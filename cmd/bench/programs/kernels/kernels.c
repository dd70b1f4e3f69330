/* The benchmarks of this folder in C, with 64-bit numbers and no checks. The argument names one. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef int64_t cell;

static cell tak(cell x, cell y, cell z) {
	return y < x ? tak(tak(x - 1, y, z), tak(y - 1, z, x), tak(z - 1, x, y)) : z;
}

static cell calls(void) {
	volatile cell x = 32; /* so that the compiler cannot work it out */
	return tak(x, 22, 12);
}

static cell checksum(void) {
	static uint64_t remainders[256];
	static uint8_t data[65536];
	for (cell i = 0; i < 256; i++) {
		uint64_t u = i;
		for (int bit = 0; bit < 8; bit++) u = (-(u & 1) & 0xEDB88320) ^ u >> 1;
		remainders[i] = u;
	}
	for (cell i = 0; i < 65536; i++) data[i] = i * i >> 7;
	uint64_t crc = 0xFFFFFFFF;
	for (int round = 0; round < 800; round++)
		for (cell i = 0; i < 65536; i++) crc = remainders[(crc ^ data[i]) & 255] ^ crc >> 8;
	return crc;
}

enum { ITEMS = 100000 };
static cell items[ITEMS];

static void exchange(cell i, cell j) {
	cell x = items[i];
	items[i] = items[j];
	items[j] = x;
}

static void sift(cell parent, cell end) {
	while (2 * parent + 1 < end) {
		cell child = 2 * parent + 1;
		if (end > child + 1) child += items[child] < items[child + 1];
		if (items[parent] >= items[child]) return;
		exchange(child, parent);
		parent = child;
	}
}

static cell heapsort_(void) {
	cell result = 0;
	for (cell round = 0; round < 10; round++) {
		for (cell i = 0, seed = round; i < ITEMS; i++) items[i] = seed = (seed * 1103515245 + 12345) & 0x7FFFFFFF;
		for (cell i = ITEMS / 2; i >= 0; i--) sift(i, ITEMS);
		for (cell i = ITEMS - 1; i >= 1; i--) exchange(0, i), sift(0, i);
		result ^= items[ITEMS / 2];
	}
	return result;
}

static cell least(cell a, cell b) { return a < b ? a : b; }

static cell distance(void) {
	enum { SIZE = 500 };
	static uint8_t one[SIZE], two[SIZE];
	static cell cost[SIZE + 1][SIZE + 1];
	cell total = 0;
	for (cell n = 0; n < 160; n++) {
		for (cell i = 0; i < SIZE; i++) one[i] = (i * i + n) % 7, two[i] = i * n % 5;
		for (cell i = 0; i <= SIZE; i++) cost[i][0] = cost[0][i] = i;
		for (cell j = 0; j < SIZE; j++)
			for (cell i = 0; i < SIZE; i++)
				cost[j + 1][i + 1] = least(cost[j][i] + (one[j] != two[i]), least(cost[j + 1][i], cost[j][i + 1]) + 1);
		total += cost[SIZE][SIZE];
	}
	return total;
}

static cell collatz(void) {
	cell longest = 0;
	for (cell i = 1; i < 500000; i++) {
		cell terms = 0;
		for (cell n = i; n > 1; terms++) n = n & 1 ? 3 * n + 1 : n >> 1;
		if (terms > longest) longest = terms;
	}
	return longest;
}

static cell orbit(void) {
	static struct planet { double x, y, vx, vy; } planets[16];
	for (int i = 0; i < 16; i++) planets[i] = (struct planet){i + 1, 0, 0, 1 / sqrt(i + 1)};
	for (cell tick = 0; tick < 1500000; tick++)
		for (struct planet *p = planets; p < planets + 16; p++) {
			double square = p->x * p->x + p->y * p->y, pull = -0.001 / (square * sqrt(square));
			p->vx += p->x * pull, p->vy += p->y * pull;
			p->x += p->vx * 0.001, p->y += p->vy * 0.001;
		}
	double sum = 0;
	for (int i = 0; i < 16; i++) sum += fabs(planets[i].x);
	return sum * 100;
}

int main(int argc, char **argv) {
	static const struct { const char *name; cell (*run)(void); } all[] = {
		{"calls", calls}, {"checksum", checksum}, {"heapsort", heapsort_},
		{"distance", distance}, {"collatz", collatz}, {"orbit", orbit},
	};
	for (size_t i = 0; i < sizeof all / sizeof *all; i++)
		if (argc == 2 && strcmp(argv[1], all[i].name) == 0) return printf("%lld\n", (long long)all[i].run()) < 0;
	return 2;
}
