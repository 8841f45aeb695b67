// Prints how many different colours the screen itself has. WebDriver's pictures are of the page, shown or not.

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <stdio.h>

static char seen[1 << 24];

int main(void) {
  Display *display = XOpenDisplay(NULL);
  int width = DisplayWidth(display, 0), height = DisplayHeight(display, 0), colours = 0;
  XImage *screen = XGetImage(display, DefaultRootWindow(display), 0, 0, width, height, AllPlanes, ZPixmap);
  for (int at = 0; at < width * height; at++) {
    unsigned long colour = XGetPixel(screen, at % width, at / width) & 0xFFFFFF;
    colours += !seen[colour];
    seen[colour] = 1;
  }
  printf("%d\n", colours);
  return 0;
}
