// Usage: maze_demo [ROWS COLS [SEED]]. Try 380 285, which fills a letter-size page.
// Writes maze.png and maze-solution.png, and prints both if they fit a terminal.

#include <cstdlib>
#include <iostream>

#include "maze.hpp"

#ifdef __linux__
#include <sys/resource.h>
#endif

namespace {

// A long path means deep recursion. On macOS and Windows, CMakeLists.txt asks for the room.
void enlargeStack() {
#ifdef __linux__
    const rlim_t wanted = rlim_t{120} << 20;
    rlimit stack{};
    getrlimit(RLIMIT_STACK, &stack);
    if (stack.rlim_cur < wanted) stack.rlim_cur = wanted < stack.rlim_max ? wanted : stack.rlim_max;
    setrlimit(RLIMIT_STACK, &stack);
#endif
}

void show(const Maze& maze, const std::string& fileName) {
    if (maze.cols < 40) std::cout << maze.toString();
    maze.exportImage(fileName);
    std::cout << "Wrote " << fileName << "\n\n";
}

}  // namespace

int main(int argc, char** argv) {
    const int rows = argc > 1 ? std::atoi(argv[1]) : 10;
    const int cols = argc > 2 ? std::atoi(argv[2]) : 20;
    if (rows < 1 || rows > 380 || cols < 1 || cols > 380) {
        std::cerr << "usage: maze_demo [ROWS COLS [SEED]], with sizes from 1 to 380\n";
        return 2;
    }
    enlargeStack();
    Maze maze(rows, cols, argc > 3 ? std::atoi(argv[3]) : 1);
    show(maze, "maze.png");
    maze.solveMaze();
    show(maze, "maze-solution.png");
}
