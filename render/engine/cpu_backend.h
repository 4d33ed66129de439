#pragma once

#include "render/cpu/accelerator.h"
#include "render/engine/backend.h"
#include "render/engine/photon_pass.h"

namespace raystage {

/// Gives each tile to one thread of the caller's arena.
class CpuBackend : public Backend {
public:
    explicit CpuBackend(Accelerator::Use use);

    void follow(const CompiledScene& scene, bool hasNewGeometry, const std::stop_token& stop) override;
    Bounds bounds() const override { return accelerator_.bounds(); }
    void sample(const Batch& batch, const TakeSums& take) override;
    void findParts(const Batch& batch, const TakeParts& take) override;

    const kernel::KernelModule& kernels() const { return kernels_; }
    kernel::Trees trees() const { return accelerator_.trees(); }

private:
    /// Returns nothing if the batch did not go on to the end.
    std::optional<PhotonPass> sendPhotons(const Batch& batch) const;
    void forEachTile(const Batch& batch, const std::function<void(std::size_t, const kernel::Tile&)>& work) const;

    const kernel::KernelModule& kernels_;
    Accelerator accelerator_;
};

} // namespace raystage
