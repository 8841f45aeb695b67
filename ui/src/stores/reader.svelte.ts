/** The file that is open in the reading pane. */

export interface Place {
  path: string;
  line?: number;
}

class ReaderStore {
  place = $state.raw<Place | null>(null);

  open(place: Place) {
    this.place = place;
  }

  close() {
    this.place = null;
  }

  /** Forgets everything, as another workspace needs. */
  reset() {
    this.place = null;
  }
}

export const reader = new ReaderStore();
