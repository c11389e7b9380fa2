#include <deque>
#include <map>

#include "common/check/usable.h"
#include "common/hip/memory_capabilities.h"
#include "tests/virtual_memory/parts.h"

// Ranges that hold many pieces of memory, against a model.
namespace hipcts {
namespace {

// Only this much of each end of a piece is ever touched.
constexpr std::size_t kEndBytes = 256;
// A range has this many units, and a piece is a whole number of them.
constexpr std::size_t kUnits = 16;
constexpr std::size_t kLongestPiece = 5;

struct ModelledMemory {
  std::size_t size;
  PhysicalMemory handle;
  // Each is empty until it has been written.
  reference::Bytes head{};
  reference::Bytes tail{};
};

std::shared_ptr<ModelledMemory> new_memory(std::size_t size) {
  return std::make_shared<ModelledMemory>(ModelledMemory{size, create_memory(size)});
}

struct Piece {
  Piece(void* first, std::shared_ptr<ModelledMemory> mapped)
      : address(first),
        memory(std::move(mapped)),
        mapping(first, memory->size, memory->handle, hipMemAccessFlagsProtNone) {}

  void* end() const { return offset_by(address, memory->size); }
  void* tail() const { return offset_by(address, memory->size - kEndBytes); }
  bool is_writable() const { return access == hipMemAccessFlagsProtReadWrite; }

  void* address;
  std::shared_ptr<ModelledMemory> memory;
  Mapping mapping;
  hipMemAccessFlags access = hipMemAccessFlagsProtNone;
};

struct Range {
  explicit Range(std::size_t unit_bytes) : unit(unit_bytes), reservation(kUnits * unit) {}

  // The free units from this one on.
  std::size_t room_at(std::size_t first) const {
    const auto next = pieces.upper_bound(first);
    if (next != pieces.begin() && std::prev(next)->second.end() > reservation.at(first * unit))
      return 0;
    return (next == pieces.end() ? kUnits : next->first) - first;
  }

  std::size_t unit;
  Reservation reservation;
  std::map<std::size_t, Piece> pieces;  // by their first unit
};

struct LayoutRules {
  bool has_unequal_pieces;  // within one range; the units of the ranges always differ
  bool sets_access_to_all;  // of a range's pieces at once, and not to any run of them
};

class RandomLayout {
 public:
  explicit RandomLayout(LayoutRules rules) : rules_(rules) {
    // The last is just over a large page.
    const std::size_t granule = granularity();
    for (const std::size_t unit : {granule, 3 * granule, (2 * kMiB / granule + 1) * granule})
      ranges_.push_back(std::make_unique<Range>(unit));
  }

  void step() {
    std::unique_ptr<Range>& range = ranges_[random_.below(ranges_.size())];
    const std::uint64_t choice = random_.below(100);
    if (choice < 30 || range->pieces.empty()) {
      const std::size_t first = random_.below(kUnits);
      if (map_at(*range, first) && choice % 2 == 0)
        change_access(*range, range->pieces.find(first));
    } else if (choice < 45) {
      change_access(*range, any_piece(*range));
    } else if (choice < 70) {
      write_near(*range, any_piece(*range));
    } else if (choice < 80) {
      expect_as_modelled(any_piece(*range)->second);
    } else if (choice < 94) {
      const auto piece = any_piece(*range);
      expect_as_modelled(piece->second);
      range->pieces.erase(piece);
    } else if (choice < 99) {
      release_a_handle();
    } else {
      const std::size_t unit = range->unit;
      range.reset();
      range = std::make_unique<Range>(unit);
    }
  }

  void expect_all_as_modelled() const {
    for (const auto& range : ranges_) {
      for (const auto& [first, piece] : range->pieces) expect_as_modelled(piece);
    }
  }

 private:
  using Position = std::map<std::size_t, Piece>::iterator;

  Position any_piece(Range& range) {
    return std::next(range.pieces.begin(), random_.below(range.pieces.size()));
  }

  static bool touches_next(Range& range, Position piece) {
    const auto next = std::next(piece);
    return next != range.pieces.end() && next->second.address == piece->second.end();
  }

  // New memory, or some that was mapped before and may still be.
  std::shared_ptr<ModelledMemory> memory_of(std::size_t size) {
    auto choices = unreleased_;
    std::erase_if(choices, [&](const auto& memory) { return memory->size != size; });
    if (!choices.empty() && random_.below(2) == 0) return random_.pick(choices);
    return unreleased_.emplace_back(new_memory(size));
  }

  bool map_at(Range& range, std::size_t first) {
    const std::size_t room = range.room_at(first);
    if (room == 0) return false;
    const std::size_t units =
        rules_.has_unequal_pieces ? 1 + random_.below(std::min(room, kLongestPiece)) : 1;
    range.pieces.try_emplace(first, range.reservation.at(first * range.unit),
                             memory_of(units * range.unit));
    return true;
  }

  void release_a_handle() {
    if (unreleased_.empty()) return;
    const auto memory = std::next(unreleased_.begin(), random_.below(unreleased_.size()));
    (*memory)->handle.reset();
    unreleased_.erase(memory);
  }

  void change_access(Range& range, Position first) {
    auto last = first;
    if (rules_.sets_access_to_all) {
      first = range.pieces.begin();
      last = std::prev(range.pieces.end());
      for (std::size_t unit = first->first; unit < last->first; ++unit) map_at(range, unit);
    } else {
      while (touches_next(range, last) && random_.below(2) == 0) ++last;
    }
    const std::uint64_t choice = random_.below(8);
    const hipMemAccessFlags flags = choice == 0   ? hipMemAccessFlagsProtNone
                                    : choice == 1 ? hipMemAccessFlagsProtRead
                                                  : hipMemAccessFlagsProtReadWrite;
    auto* const start = static_cast<char*>(first->second.address);
    const std::size_t size = static_cast<char*>(last->second.end()) - start;
    synchronize();
    // A refusal changes nothing, so the model stays true and the test goes on.
    if (!expect_success(set_access(start, size, flags),
                        fmt::format("hipMemSetAccess of {} units from unit {}", size / range.unit,
                                    first->first))) {
      return;
    }
    for (auto piece = first; piece != std::next(last); ++piece) {
      piece->second.access = flags;
      if (piece->second.is_writable() && piece->second.memory->head.empty()) {
        write_bytes(piece->second.address, piece->second.memory->head = new_bytes(kEndBytes));
        write_bytes(piece->second.tail(), piece->second.memory->tail = new_bytes(kEndBytes));
      }
    }
  }

  reference::Bytes new_bytes(std::size_t size) {
    reference::Bytes bytes(size);
    random_.fill(bytes.data(), size);
    return bytes;
  }

  // A memset of the head, or a kernel or a copy from the tail on into any writable neighbour.
  void write_near(Range& range, Position position) {
    const Piece& piece = position->second;
    if (!piece.is_writable()) return;
    const std::uint64_t choice = random_.below(3);
    if (choice == 0) {
      const auto value = static_cast<std::uint8_t>(random_.bits());
      REQUIRE_HIP(hipMemset(piece.address, value, kEndBytes / 2));
      std::fill_n(piece.memory->head.begin(), kEndBytes / 2, value);
      return;
    }
    std::vector<reference::Bytes*> ends{&piece.memory->tail};
    if (touches_next(range, position) && std::next(position)->second.is_writable())
      ends.push_back(&std::next(position)->second.memory->head);
    reference::Bytes all;
    for (reference::Bytes* const end : ends) {
      if (choice == 1) {
        scramble(*end);
      } else {
        *end = new_bytes(kEndBytes);
      }
      all.insert(all.end(), end->begin(), end->end());
    }
    if (choice == 1) {
      enqueue_scramble(piece.tail(), all.size());
    } else {
      write_bytes(piece.tail(), all);
    }
  }

  static void expect_as_modelled(const Piece& piece) {
    if (!expect_number("the access", access_to(piece.address), piece.access) ||
        !expect_number("the access to the tail", access_to(piece.tail()), piece.access)) {
      throw Failure("the model has lost track of the access");
    }
    if (piece.access == hipMemAccessFlagsProtNone || piece.memory->head.empty()) return;
    expect_values("the head of a piece", read_bytes(piece.address, kEndBytes), piece.memory->head);
    expect_values("the tail of a piece", read_bytes(piece.tail(), kEndBytes), piece.memory->tail);
  }

  LayoutRules rules_;
  Random random_;
  std::vector<std::shared_ptr<ModelledMemory>> unreleased_;
  std::vector<std::unique_ptr<Range>> ranges_;
};

CONFORMANCE_TABLE(RandomLayouts) {
  struct Row {
    RowName name;
    const char* words;
    LayoutRules rules;
  };
  const Row rows[] = {
      {"EqualPiecesWithAccessToAnyRun",
       "equal pieces, with access set to any run of them",
       {.has_unequal_pieces = false, .sets_access_to_all = false}},
      {"UnequalPiecesWithAccessToAll",
       "unequal pieces, with access set to all of them at once",
       {.has_unequal_pieces = true, .sets_access_to_all = true}},
      {"UnequalPiecesWithAccessToAnyRun",
       "unequal pieces, with access set to any run of them",
       {.has_unequal_pieces = true, .sets_access_to_all = false}},
  };
  for (const Row& row : rows) {
    add_test(
        "RandomLayout", row.name,
        {covers("hipMemMap", "hipMemSetAccess", "hipMemGetAccess", "hipMemUnmap", "hipMemRelease"),
         from_row(row.name), from_level(Level::standard),
         promises(fmt::format("Through random maps, unmaps and releases, each mapping has its "
                              "own access and its memory's bytes, in ranges of {}.",
                              row.words),
                  cuda_guide("Virtual Memory Management") + cuda_api("cuMemSetAccess"))},
        [rules = row.rules] {
          RandomLayout layout(rules);
          for (int step = 0; step < by_level(0, 250, 4000); ++step) {
            SCOPED_TRACE(fmt::format("step {}", step));
            layout.step();
          }
          layout.expect_all_as_modelled();
        });
  }
}

// Side by side, without access. No size is the sum of others.
struct UnequalPieces {
  UnequalPieces() : range(15 * granularity()) {
    for (const std::size_t granules : {4, 1, 8, 2}) {
      const std::size_t bytes = granules * granularity();
      pieces.emplace_back(range.at(size), new_memory(bytes));
      size += bytes;
    }
  }

  Reservation range;
  std::size_t size = 0;
  std::deque<Piece> pieces;
};

CONFORMANCE_TEST(MemSetAccess, TakesEachOfUnequalPieces, covers("hipMemSetAccess"),
                 promises("hipMemSetAccess opens any one mapping, whatever the sizes of the others "
                          "in its range.",
                          hip_api("hipMemSetAccess") + cuda_api("cuMemSetAccess"))) {
  const UnequalPieces layout;
  for (const Piece& piece : layout.pieces) {
    const std::size_t size = piece.memory->size;
    if (expect_success(set_access(piece.address, size, hipMemAccessFlagsProtReadWrite),
                       fmt::format("hipMemSetAccess of {} units", size / granularity()))) {
      expect_usable(piece.address, size);
    }
  }
}

// From the tail of the first piece to the head of the last.
void expect_spans_unequal_pieces(
    const std::function<void(void* first, reference::Bytes& model)>& change) {
  const UnequalPieces layout;
  REQUIRE_HIP(set_access(layout.range.at(), layout.size, hipMemAccessFlagsProtReadWrite));
  const auto offset_of = [&](const void* address) {
    return static_cast<const char*>(address) - static_cast<const char*>(layout.range.at());
  };
  reference::Bytes model = random_values<std::uint8_t>(layout.size);
  const auto part = [&](const void* first, const void* end) {
    return reference::Bytes(model.begin() + offset_of(first), model.begin() + offset_of(end));
  };
  for (const Piece& piece : layout.pieces)
    write_bytes(piece.address, part(piece.address, piece.end()));
  void* const first = layout.pieces.front().tail();
  reference::Bytes changed = part(first, offset_by(layout.pieces.back().address, kEndBytes));
  change(first, changed);
  std::ranges::copy(changed, model.begin() + offset_of(first));
  for (const Piece& piece : layout.pieces) {
    expect_values("the bytes of a piece", read_bytes(piece.address, piece.memory->size),
                  part(piece.address, piece.end()));
  }
}

CONFORMANCE_TEST(MemMap, CopiesSpanUnequalPieces, covers("hipMemMap", "hipMemcpy"),
                 from_level(Level::standard),
                 promises("One hipMemcpy can read or write across four mappings of unequal sizes.",
                          cuda_guide("Virtual Memory Management"))) {
  expect_spans_unequal_pieces([](void* first, reference::Bytes& model) {
    expect_values("bytes read across the pieces", read_bytes(first, model.size()), model);
    write_bytes(first, model = random_values<std::uint8_t>(model.size(), 1));
  });
}

CONFORMANCE_TEST(MemMap, MemsetsSpanUnequalPieces, covers("hipMemMap", "hipMemset"),
                 from_level(Level::standard),
                 promises("One hipMemset can write across four mappings of unequal sizes.",
                          cuda_guide("Virtual Memory Management"))) {
  expect_spans_unequal_pieces([](void* first, reference::Bytes& model) {
    REQUIRE_HIP(hipMemset(first, 0x3C, model.size()));
    std::ranges::fill(model, 0x3C);
  });
}

}  // namespace
}  // namespace hipcts
