#pragma once

/// The number of ways to choose k of n things, for 0 <= k <= n.
long long choose(int n, int k);
